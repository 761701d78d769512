# From a study's design to its summary. These four rules serve every study.


rule generate:
    input:
        code=code("generate.py", "design"),
    output:
        data=f"results/{{study}}/data/{CHUNK}.parquet",
    log:
        f"results/logs/{{study}}/generate/{CHUNK}.log",
    priority: 2  # a one-core job between two fits would leave the other cores idle
    conda:
        ENVIRONMENT
    params:
        seed=config["seed"],
        module=module_of("design"),
        settings=setting("design", "scenarios"),
        fingerprint=fingerprint("generate.py", "design"),
    message:
        "Drawing {wildcards.study}, n = {wildcards.n}, replicates {wildcards.first}-{wildcards.last}"
    script:
        "../scripts/generate.py"


rule fit:
    input:
        data=rules.generate.output.data,
        code=code("fit.py", "fit"),
    output:
        fits=f"results/{{study}}/fits/{CHUNK}.parquet",
    log:
        f"results/logs/{{study}}/fit/{CHUNK}.log",
    priority: 1
    conda:
        ENVIRONMENT
    threads: workers
    params:
        seed=config["seed"],
        module=module_of("fit"),
        fingerprint=fingerprint("fit.py", "fit"),
        settings=setting("design", "scenarios", "fit", "methods"),
    message:
        "Fitting {wildcards.study}, n = {wildcards.n}, replicates {wildcards.first}-{wildcards.last}"
    script:
        "../scripts/fit.py"


rule collect:
    input:
        fits=fitted_chunks,
        code=code("collect.py"),
    output:
        replicates="results/{study}/replicates.csv",
        theorem="results/{study}/theorem1.csv",
        record="results/{study}/settings.yaml",
    log:
        "results/logs/{study}/collect.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        tolerance=config["tolerance"],
        record=lambda wildcards: records.record(config, wildcards.study),
    message:
        "Collecting {wildcards.study} and checking Theorem 1"
    script:
        "../scripts/collect.py"


rule summarize:
    input:
        replicates=rules.collect.output.replicates,
        code=code("summarize.py", "summary"),
    output:
        summary="results/{study}/summary.csv",
    log:
        "results/logs/{study}/summarize.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        module=module_of("summary"),
    script:
        "../scripts/summarize.py"


rule replay:
    input:
        code=code("replay.py", "design", "fit", also=PLOTTING),
    output:
        data=f"{REPLAY}/data.csv",
        fits=f"{REPLAY}/fits.csv",
        measures=f"{REPLAY}/measures.csv",
        plot=f"{REPLAY}/plot.png",
    log:
        "results/logs/{study}/replay/n{n}/{replicate}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        seed=config["seed"],
        design_module=module_of("design"),
        fit_module=module_of("fit"),
        settings=setting("design", "scenarios", "fit", "methods"),
    message:
        "Replaying {wildcards.study}, n = {wildcards.n}, replicate {wildcards.replicate}"
    script:
        "../scripts/replay.py"
