# Two settings that save time and change no result.

import os

# Jobs keep the memory that they free. Otherwise glibc returns it after every replicate, and a
# tenth of the run goes to page faults.
os.environ.setdefault("MALLOC_TOP_PAD_", str(128 << 20))
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))


# Under its default limit of 100 jobs a second, Snakemake 9.27 wakes once a second for every job
# that has finished, which soon takes a third of a core.
onstart:
    workflow.scheduler.job_rate_limiter = None
