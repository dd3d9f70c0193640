"""For `failure-report`: whether a reply gives up, and whether it then says enough."""
