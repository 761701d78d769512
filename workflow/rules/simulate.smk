# From a study's design to its summary.


rule generate:
    output:
        chunk_file("data"),
    log:
        chunk_log("generate"),
    priority: 2  # a one-core job between two fits would leave the other cores idle
    resources:
        mem_mb=1500,
        runtime=5,
    message:
        "Drawing {wildcards.study}, n = {wildcards.n}, replicates {wildcards.first}-{wildcards.last}"
    run:
        runner(log).generate(*planned.place(plan, wildcards))


rule fit:
    input:
        lambda wildcards: planned.data_for_fit(plan, wildcards),
    output:
        chunk_file("fits"),
        chunk_file("curves"),
    log:
        chunk_log("fit"),
    priority: 1
    threads: plan.top["workers"]
    resources:
        mem_mb=lambda wildcards, threads: 1000 + 1000 * threads,
        runtime=20,
    message:
        "Fitting {wildcards.study}, n = {wildcards.n}, replicates {wildcards.first}-{wildcards.last}"
    run:
        runner(log).fit(*planned.place(plan, wildcards), str(input[0]), threads)


rule collect:
    input:
        inputs_of(lambda wildcards: plan.collect(wildcards.study)),
    output:
        [f"results/{{study}}/{name}" for name in COLLECTED],
        f"{RECORDS}/results/{{study}}/replicates.json",
    log:
        "results/logs/{study}/collect.log",
    localrule: True
    message:
        "Collecting {wildcards.study} and checking Theorem 1"
    run:
        runner(log).run(plan.collect(wildcards.study))


rule summarize:
    input:
        inputs_of(lambda wildcards: plan.summarize(wildcards.study)),
    output:
        [f"results/{{study}}/{name}" for name in SUMMARIZED],
        f"{RECORDS}/results/{{study}}/summary.json",
    log:
        "results/logs/{study}/summarize.log",
    localrule: True
    message:
        "Summarising {wildcards.study}"
    run:
        runner(log).run(plan.summarize(wildcards.study))


rule replay:
    input:
        inputs_of(replay_job),
    output:
        [f"results/replay/{{study}}/n{{n}}/{{replicate}}/{name}" for name in REPLAYED],
        f"{RECORDS}/results/replay/{{study}}/n{{n}}/{{replicate}}.json",
    log:
        "results/logs/{study}/replay/n{n}/{replicate}.log",
    localrule: True
    message:
        "Replaying {wildcards.study}, n = {wildcards.n}, replicate {wildcards.replicate}"
    run:
        runner(log).run(replay_job(wildcards))


rule example:
    input:
        inputs_of(lambda wildcards: plan.example(wildcards.study)),
    output:
        [f"results/{{study}}/example/{name}" for name in EXAMPLE],
        f"{RECORDS}/results/{{study}}/example.json",
    log:
        "results/logs/{study}/example.log",
    localrule: True
    threads: plan.top["workers"]  # or it would go first, and hold up the fits while it loads Numba
    message:
        "Fitting an example of {wildcards.study}"
    run:
        runner(log).run(plan.example(wildcards.study))
