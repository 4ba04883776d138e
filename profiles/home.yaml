# A user without root. Installs go under ~/.local/share/ompiup and spare the quota.
format: 1
root: ~/.local/share/ompiup
keep: 1
modules: {dir: ~/.local/share/ompiup/modulefiles}
