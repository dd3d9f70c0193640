"""From corrections to candidates. The hook comes here only when there is something new to group."""
