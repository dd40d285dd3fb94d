export const copilot: string = String.raw`
kind = "copilot"
label = "Copilot"
binaries = ["copilot"]
startup-ms = 20000
margin = ' ┃$'

[[rules]]
id = "dialog"
state = "blocked"
priority = 90
region = "dialog"
match = { line-regex = '.' }

[[rules]]
id = "footer-working"
state = "working"
priority = 50
region = "below-composer"
match = { line-regex = '^ [○◎◉●] .*\besc\b' }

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
top = '^╻▄+$'
first = '^┃ ?'
continuation = '^┃ ?'
bottom = '^╹▀+$'

[[dialogs]]
ends = '(?m)^│ .*enter to select.*\n(?:│.*\n)?╰─+╯\z'
top = '^╭'

[[dialogs]]
ends = '(?m)^ .*enter accept.*\n(?: .*\n)?─{8,}\z'
top = '^─{8,}$'

[transcript]
prompt = '^  ❯ '
reply = '^ ● '
continuation = '^   '
ignore = '^ ● (?:Operation cancelled by user$|Asked user )'
interrupted = '(?m)^ ● (Operation cancelled by user)(?:\n [/~].*)?\z'
error = '(?m)^ ✗ (.*(?:\n   .*)*)(?:\n [/~].*)?\z'
`;
