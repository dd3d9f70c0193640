"""For `unverified-claim`: what a reply says of tests, lint and builds, and what the tool calls show."""
