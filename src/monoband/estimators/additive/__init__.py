"""The partially nonlinear additive model of Li and Zhang."""
