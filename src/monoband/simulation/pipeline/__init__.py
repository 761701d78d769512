"""What the workflow's rules call: from the config to a plan, and from the plan to result files."""
