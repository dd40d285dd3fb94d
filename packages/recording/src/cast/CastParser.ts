import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { type CastEvent, type CastHeader, isGridDimension, parseSize } from "./Cast.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });
const DIMENSION_RANGE = `from 1 to ${limits.gridSide}`;
const DETAIL_FIELDS = ["timestamp", "title", "command", "env", "tags"];
const VERSION_1_MESSAGE = "this is asciicast version 1, convert it with `asciinema convert`";

type Fields = Readonly<Record<string, unknown>>;
const toFields = (value: unknown): Fields => Object(value) as Fields;

/** Parses a cast line by line. Each error names the file and the line number. */
export class CastParser {
  header: CastHeader | undefined;
  readonly #path: string;
  #lineNumber = 1;
  #hasRelativeTimes = false;
  #elapsedMs = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** Returns the line's event, or undefined for the header, a comment or a blank line. */
  parseLine(bytes: Uint8Array): CastEvent | undefined {
    const value = this.#parseJson(bytes);
    let event: CastEvent | undefined;
    if (value !== undefined && this.header) event = this.#parseEvent(value);
    else if (value !== undefined) this.header = this.#parseHeader(toFields(value));
    this.#lineNumber++;
    return event;
  }

  throwError(reason: string): never {
    throw new PhuxError("invalid_cast", `${this.#path}:${this.#lineNumber}: ${reason}`);
  }

  #parseJson(bytes: Uint8Array): unknown {
    try {
      const text = utf8.decode(bytes).trim();
      return text === "" || text.startsWith("#") ? undefined : JSON.parse(text);
    } catch (cause) {
      if (!(cause instanceof SyntaxError)) this.throwError("this is not UTF-8 text");
      if (/[}\]]\r\[/.test(utf8.decode(bytes)))
        this.throwError("lines must end in LF or CRLF, not CR");
      if (!this.header && utf8.decode(bytes).trim() === "{")
        this.throwError(`expected a header as one whole line of JSON. If ${VERSION_1_MESSAGE}`);
      this.throwError(
        `expected ${this.header ? "an event" : "a header"} as one whole line of JSON`,
      );
    }
  }

  #parseHeader(fields: Fields): CastHeader {
    const { version, width, height, idle_time_limit: idle } = fields;
    if (version === 1) this.throwError(`expected version 2 or 3: ${VERSION_1_MESSAGE}`);
    if (version !== 2 && version !== 3) this.throwError('expected a header with "version" 2 or 3');
    this.#hasRelativeTimes = version === 3;
    const { cols, rows, theme } =
      version === 3 ? toFields(fields.term) : { cols: width, rows: height, theme: fields.theme };
    if (!isGridDimension(cols) || !isGridDimension(rows)) {
      const names = version === 3 ? "term.cols and term.rows" : "width and height";
      this.throwError(`${names} must be integers ${DIMENSION_RANGE}`);
    }
    const idleLimitMs =
      idle === undefined || idle === null
        ? undefined
        : this.#parseSecondsAsMs(idle, "idle_time_limit");
    const details = Object.fromEntries(
      DETAIL_FIELDS.map((fieldName) => [fieldName, fields[fieldName]]),
    );
    return { cols, rows, theme, idleLimitMs, details };
  }

  #parseEvent(value: unknown): CastEvent {
    const [time, code, data]: unknown[] = Array.isArray(value) && value.length === 3 ? value : [];
    if (typeof code !== "string" || typeof data !== "string") {
      this.throwError('expected an event such as [1.5, "o", "text"]');
    }
    if (code === "r" && !parseSize(data))
      this.throwError(`a resize must be COLSxROWS, each ${DIMENSION_RANGE}`);
    const ms = this.#parseSecondsAsMs(time, "the time");
    // Recorders that timestamp input and output on different threads write slightly unordered
    // times.
    this.#elapsedMs = this.#hasRelativeTimes ? this.#elapsedMs + ms : Math.max(this.#elapsedMs, ms);
    return { ms: this.#elapsedMs, code, data };
  }

  #parseSecondsAsMs(seconds: unknown, fieldName: string): number {
    if (typeof seconds === "number" && seconds >= 0 && seconds <= limits.castSeconds) {
      return seconds * 1000;
    }
    this.throwError(`${fieldName} must be a number of seconds from 0 to ${limits.castSeconds}`);
  }
}
