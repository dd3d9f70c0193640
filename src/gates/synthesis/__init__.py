"""For `fake-synthesis`: what a prompt rules out, what the reply claims, and what it admits."""
