# Everything is detected. This is what ompiup does with no profile at all.
format: 1
fabric: auto
