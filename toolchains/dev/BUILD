# What only ./dev and this checkout's WORKSPACE use.
