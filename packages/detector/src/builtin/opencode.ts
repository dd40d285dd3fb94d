export const opencode: string = String.raw`
kind = "opencode"
label = "OpenCode"
binaries = ["opencode", "opencode2", "opencode-ai", "@opencode-ai"]
startup-ms = 20000
sidebar = '  • OpenCode \d\S*$'

[[rules]]
id = "dialog"
state = "blocked"
priority = 90
region = "dialog"
match = { line-regex = '.' }

[[rules]]
id = "footer-interrupt"
state = "working"
priority = 50
region = "below-composer"
match = { line-regex = '^ +[⬝■]{4}|  esc (?:again to )?interrupt' }

[[rules]]
id = "composer"
state = "idle"
region = "composer"
match = { line-regex = '.' }

[input]
paste-pause-ms = 0
key-pause-ms = 300
interrupt-keys = ["Escape", "Escape"]

[composer]
top = '^[^┃]*$'
first = '^ +┃ {0,2}'
continuation = '^ +┃ {0,2}'
bottom = '^ +╹▀+$'
status-rows = 1
footer-rows = 6
placeholder = '^Ask anything… "[^"]*"?$'
dim-is-draft = true

[[dialogs]]
ends = '(?m)^  ┃ .*⇆ select +enter confirm(?:\n  ┃)*\z'
top = '^$'
choices = "inline"

[[dialogs]]
ends = '(?m)^  ┃ .*enter \w+ +esc dismiss(?:\n  ┃)*\z'
top = '^$'
choices = "numbered"
pick = "digit"

# A finished turn ends with its duration. A turn without one was interrupted, or failed if a box is above it.
[transcript]
prompt = '^  ┃  '
reply = '^     '
ignore = '^  ┃|^     (?:▣  |→ Asked \d+ questions?$)'
interrupted = '(?m)^     ▣ .* · (interrupted)\z|^     \S.*\n     ▣ [^·\n]+·[^·\n]+\z'
error = '(?m)^  ┃\n((?:  ┃ .*\n)+)  ┃\n     ▣ [^·\n]+·[^·\n]+\z'
`;
