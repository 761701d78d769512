# Each study's block is added to this from src/monoband/studies/NAME/study.yaml.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
required: [seed, replicates, sample_sizes, chunk_size, workers, tolerance, studies, extensions]
properties:
  seed: {type: integer, minimum: 0}
  replicates: {type: integer, minimum: 2}
  sample_sizes: {$ref: "#/$defs/sample_sizes"}
  chunk_size: {$ref: "#/$defs/count"}
  workers: {$ref: "#/$defs/count"}
  tolerance: {type: number, minimum: 0}
  studies: {$ref: "#/$defs/study_names"}
  extensions: {$ref: "#/$defs/study_names"}

$defs:
  count: {type: integer, minimum: 1}
  sample_sizes:
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: integer, minimum: 30}
  study_names:
    type: array
    uniqueItems: true
    items: {$ref: "#/$defs/study_name"}
  unit_range:
    type: array
    minItems: 2
    maxItems: 2
    ascending: true
    items: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  study:
    properties:
      sample_sizes: {$ref: "#/$defs/sample_sizes"}
      chunk_size: {$ref: "#/$defs/count"}
      replicate_share: {type: number, exclusiveMinimum: 0}
  fit:
    properties:
      level: {type: number, minimum: 0.5, maximum: 0.99}
      draws: {type: integer, minimum: 99, maximum: 100000}
