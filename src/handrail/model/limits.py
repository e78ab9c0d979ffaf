"""The sizes past which handrail refuses at once. docs/limits.md states them for users."""

MAX_REPORTS = 5_000_000
MAX_REPORT_BYTES = 20 * 10**6
MAX_UNPACKED_BYTES = 2 * 10**9
MAX_NODES = 10_000
MAX_NESTING = 1_000
MAX_SLICES = 100_000
