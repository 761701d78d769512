# From a study's design to its summary. A job of `generate` or `fit` covers one n and one chunk of
# replicates, for every scenario and method, and makes what is not yet stored.


rule generate:
    input:
        for_chunk("generate"),
    output:
        touch(done("generate")),
    log:
        "results/logs/{study}/generate/n{n}/{first}.log",
    priority: 2  # a one-core job between two fits would leave the other cores idle
    threads: lambda wildcards: session.threads(len(data_of(plan.stores(wildcards.study))))
    resources:
        mem_mb=lambda wildcards, threads: 1000 + 500 * threads,
        runtime=lambda wildcards: minutes(wildcards.study, 5),
    message:
        "Drawing {wildcards.study}, n = {wildcards.n}, from replicate {wildcards.first}"
    run:
        session.simulate(rule, wildcards, input, log, threads)


rule fit:
    input:
        for_chunk("fit"),
    output:
        touch(done("fit")),
    log:
        "results/logs/{study}/fit/n{n}/{first}.log",
    priority: 1
    threads: lambda wildcards: session.threads()
    resources:
        mem_mb=lambda wildcards, threads: 1000 + 1000 * threads,
        runtime=lambda wildcards: minutes(wildcards.study, 20),
    message:
        "Fitting {wildcards.study}, n = {wildcards.n}, from replicate {wildcards.first}"
    run:
        session.simulate(rule, wildcards, input, log, threads)


rule until_precise:
    input:
        inputs_of(plan.precision),
    output:
        "results/{study}/precision.csv",
        f"{RECORDS}/results/{{study}}/precision.json",
    log:
        "results/logs/{study}/until_precise.log",
    threads: lambda wildcards: session.threads()
    resources:
        mem_mb=lambda wildcards, threads: 1000 + 1000 * threads,
        runtime=240,
    message:
        "Adding replicates to {wildcards.study} until it is precise enough"
    run:
        session.extend(wildcards.study, input, log, threads)


for name, study in CHECKED.items():

    rule:
        name:
            name
        input:
            checking(study),
        output:
            f"results/{study}/check.csv",
            record_of(f"results/{study}/check"),
        log:
            f"results/logs/{study}/check.log",
        priority: 3  # so that a disagreement stops the run before the fits
        localrule: True
        message:
            f"Checking {study} against its reference"
        run:
            session.run(plan.check(CHECKED[rule]), input, log)


rule collect:
    input:
        inputs_of(plan.collect),
    output:
        [f"results/{{study}}/{name}" for name in COLLECTED],
        f"{RECORDS}/results/{{study}}/replicates.json",
    log:
        "results/logs/{study}/collect.log",
    localrule: True
    message:
        "Collecting {wildcards.study}"
    run:
        session.run(plan.collect(wildcards.study), input, log)


rule summarize:
    input:
        inputs_of(plan.summarize),
    output:
        [f"results/{{study}}/{name}" for name in SUMMARIZED],
        f"{RECORDS}/results/{{study}}/summary.json",
    log:
        "results/logs/{study}/summarize.log",
    localrule: True
    message:
        "Summarising {wildcards.study}"
    run:
        session.run(plan.summarize(wildcards.study), input, log)


rule replay:
    input:
        fatal(lambda wildcards: schedule.for_job(replay_job(wildcards), wildcards.study)),
    output:
        [f"results/replay/{{study}}/n{{n}}/{{replicate}}/{name}" for name in REPLAYED[1:]],
        f"{RECORDS}/results/replay/{{study}}/n{{n}}/{{replicate}}.json",
    log:
        "results/logs/{study}/replay/n{n}/{replicate}.log",
        # Snakemake deletes the outputs of a job that fails, and keeps its logs.
        f"results/replay/{{study}}/n{{n}}/{{replicate}}/{REPLAYED[0]}",
    localrule: True
    message:
        "Replaying {wildcards.study}, n = {wildcards.n}, replicate {wildcards.replicate}"
    run:
        session.run(replay_job(wildcards), input, log)


rule example:
    input:
        inputs_of(plan.example),
    output:
        [f"results/{{study}}/example/{name}" for name in EXAMPLE],
        f"{RECORDS}/results/{{study}}/example.json",
    log:
        "results/logs/{study}/example.log",
    localrule: True
    message:
        "Fitting an example of {wildcards.study}"
    run:
        session.run(plan.example(wildcards.study), input, log)
