export const pi: string = String.raw`
kind = "pi"
label = "Pi"
binaries = ["pi", "pi-coding-agent"]
startup-ms = 10000
idle-status-interrupts = true

[[rules]]
id = "dialog"
state = "blocked"
priority = 90
region = "dialog"
match = { line-regex = '.' }

[[rules]]
id = "border-spinner"
state = "working"
priority = 50
region = "composer"
match = { line-regex = '^── [⠁-⣿] ' }

[[rules]]
id = "composer"
state = "idle"
region = "composer"
match = { line-regex = '.' }

[input]
paste-pause-ms = 0
interrupt-keys = ["Escape"]

[composer]
top = '^──'
bottom = '^─{8,}$'

[[dialogs]]
ends = '(?m)^ ↑↓ navigate .*(?:\n .*)?\n─{8,}(?:\n[^─].*)*\z'
top = '^─{8,}$'

# Prompts, tools and replies differ only in colour, so a reply includes its tools' output.
[transcript]
reply = '^ '
ignore = '^ (?:Took|Elapsed) [\d.]+s$|^ Operation aborted$'
interrupted = '(?m)^ (Operation aborted)\z'
error = '(?m)^ (Error: .*(?:\n .*)*?)\n If this looks like a pi bug.*(?:\n .*developers\.)?\z'
`;
