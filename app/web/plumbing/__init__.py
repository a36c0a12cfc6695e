"""What any page needs: the cookie, limits, forms, failures, polling, assets and templating."""
