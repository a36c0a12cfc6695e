"""The pages. Views parse the request, call the service, then render or redirect."""
