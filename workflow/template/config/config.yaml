seed: 1
replicates: 200
sample_sizes: [100, 400, 1600]
studies: [dose_response]
