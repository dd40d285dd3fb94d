export const gemini: string = String.raw`
kind = "gemini"
label = "Gemini"
binaries = ["gemini", "gemini-cli"]
startup-ms = 20000

[[rules]]
id = "title-action-required"
state = "blocked"
priority = 50
region = "title"
match = { line-regex = '^✋' }

[[rules]]
id = "title-working"
state = "working"
priority = 50
region = "title"
match = { line-regex = '^[✦⏲]' }

[[rules]]
id = "dialog"
state = "blocked"
priority = 90
region = "dialog"
match = { line-regex = '.' }

[[rules]]
id = "status"
state = "working"
priority = 50
region = "above-composer(4)"
match = { line-regex = '^ [⠁-⣿] .*\(esc to cancel' }

[[rules]]
id = "composer"
state = "idle"
region = "composer"
match = { line-regex = '.' }

# Enter within 40 ms or so of a paste is taken as a line break.
[input]
paste-pause-ms = 150
interrupt-keys = ["Escape"]

[composer]
top = '^[▄─]{8,}$'
first = '^ [>!*] ?'
continuation = '^(?:   |$)'
bottom = '^[▀─]{8,}$'
placeholder = '^Type your message or @path/to/file$'
dim-is-draft = true

[[dialogs]]
ends = '(?m)^ ?│ +● +\d+\. .*\n(?: ?│.*\n)* ?╰─+╯\z'
top = '^ ?╭'

[transcript]
prompt = '^ > '
reply = '^✦ '
continuation = '^  '
ignore = '^ {20,}\? for shortcuts$'
interrupted = '(?m)^ℹ (Request cancelled).*(?:\n(?:─| [^>]).*)*\z'
error = '(?m)^✕ (.*(?:\n  \S.*)*)(?:\n(?:[─ℹ]| [^>]).*)*\z'
`;
