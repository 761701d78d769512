def default_results(wildcards):
    return [INDEX, PROVENANCE]


def done(rule):
    return scheduling.DONE.replace("{rule}", rule)


def minutes(study, each):
    """Return `each` minutes for every ten cases and 1000 replicates, up to four hours."""
    run = plan.runs[study]
    return min(each * (1 + len(run.cases) // 10) * max(run.chunk_size // 1000, 1), 240)


def for_chunk(rule):
    return fatal(lambda wildcards: schedule.for_chunk(rule, wildcards))


def replay_job(wildcards):
    return plan.replay(wildcards.study, int(wildcards.n), int(wildcards.replicate))


def inputs_of(make_job):
    return fatal(lambda wildcards: schedule.for_job(make_job(wildcards.study), wildcards.study))


def checking(study):
    return fatal(lambda wildcards: schedule.for_job(plan.check(study), study))


def presenting(item):
    return fatal(lambda wildcards: schedule.for_job(plan.present(item), item.study.name))
