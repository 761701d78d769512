def default_results(wildcards):
    return [*planned.default_files(plan), provenance.PROVENANCE]


def runner(log):
    try:
        cores = workflow.cores
    except WorkflowError:  # on a cluster's submitting host, which runs only the short jobs
        cores = 2
    return Runner(plan.project, cores, log[0])


def chunk_file(kind):
    return chunks.PATTERN.replace("{kind}", kind)


def chunk_log(rule):
    return f"results/logs/{{study}}/{rule}/{{key}}/n{{n}}/{{first}}-{{last}}.log"


def replay_job(wildcards):
    return plan.replay(wildcards.study, int(wildcards.n), int(wildcards.replicate))


def inputs_of(make_job):
    return lambda wildcards: planned.inputs_for(lambda: make_job(wildcards))


def presenting(item):
    return inputs_of(lambda wildcards: plan.present(item))


def caption_of(item):
    return lambda wildcards: planned.caption(plan, item)


def marked_for_report(item):
    study = item.study
    shown = report(
        item.reported,
        caption="../report/caption.rst",
        category=study.description.get("category", "Studies"),
        subcategory=study.name,
        labels={"item": item.title},
    )
    return [shown if path == item.reported else path for path in item.files]
