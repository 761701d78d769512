import json

import yaml

from monoband.simulation.logs import logged
from monoband.simulation.storage import write_text

with logged(snakemake.log[0]):
    # Through JSON, so that shared blocks are written out in full.
    record = json.loads(
        json.dumps({"versions": snakemake.params.versions, "config": snakemake.params.config})
    )
    write_text(
        yaml.safe_dump(record, sort_keys=False, default_flow_style=None), snakemake.output[0]
    )
