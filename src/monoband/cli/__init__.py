"""The `monoband` command."""
