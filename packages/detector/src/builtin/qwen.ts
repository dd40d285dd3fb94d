export const qwen: string = String.raw`
kind = "qwen"
label = "Qwen"
binaries = ["qwen", "qwen-code"]
startup-ms = 20000
margin = ' [█│]$'

[[rules]]
id = "title-waiting"
state = "blocked"
priority = 50
region = "title"
match = { line-regex = '^✳' }

[[rules]]
id = "title-spinner"
state = "working"
priority = 50
region = "title"
match = { line-regex = '^[◐◑◒◓]' }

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
region = "above-composer(3)"
match = { regex = '(?m)^  [⠁-⣿].*(?:\n.*)?cancel\)\z' }

[[rules]]
id = "footer-steer"
state = "working"
priority = 50
region = "below-composer"
match = { line-regex = '^  Enter to steer' }

[[rules]]
id = "composer"
state = "idle"
region = "composer"
match = { line-regex = '.' }

# Enter in the same write as a long paste sends only the paste's label.
[input]
paste-pause-ms = 100
interrupt-keys = ["Escape"]

[composer]
top = '^─{8,}'
first = '^[>!*] ?'
continuation = '^(?:  |$)'
bottom = '^─{8,}$'
placeholder = '^Type your message or @path/to/file$'

[[dialogs]]
ends = '(?m)^  [⠁-⣿] Waiting for user confirmation\.*\z'
top = '^  \? '

[transcript]
prompt = '^  > '
reply = '^  ◆\x{FE0E}? '
continuation = '^    '
interrupted = '(?m)^  (?:●\x{FE0E}? (Request cancelled)\.|- \w.*(?:\n    .*)*)\z'
error = '(?m)^  ✕\x{FE0E}? (.*(?:\n    .*)*)\z'
`;
