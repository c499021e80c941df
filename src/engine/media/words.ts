/** Reads the words of a text file straight from its bytes, since a large mesh is longer than a string can be. */

const [NEWLINE, SPACE, MINUS, POINT, SLASH, ZERO, BACKSLASH] = Buffer.from('\n -./0\\')
const POWERS = Float64Array.from({ length: 32 }, (_, power) => 10 ** power)

export class Words {
  constructor(
    private readonly bytes: Buffer,
    private at = 0,
  ) {}

  /** Moves to the next word, if the file has one. */
  more(): boolean {
    while (this.at < this.bytes.length && this.bytes[this.at] <= SPACE) this.at++
    return this.at < this.bytes.length
  }

  /** Moves to the next word, if the line has one. A backslash joins the next line to it. */
  moreOnLine(): boolean {
    while (this.bytes[this.at] <= SPACE && this.bytes[this.at] !== NEWLINE) this.at++
    if (this.bytes[this.at] !== BACKSLASH) return this.bytes[this.at] > SPACE
    this.skipLine()
    return this.moreOnLine()
  }

  skipLine(): void {
    while (this.at < this.bytes.length && this.bytes[this.at++] !== NEWLINE);
  }

  skipWord(): void {
    while (this.bytes[this.at] > SPACE) this.at++
  }

  /** Whether the text here starts with `text`, in either case. */
  sees(text: string): boolean {
    for (let index = 0; index < text.length; index++)
      if ((this.bytes[this.at + index] | 32) !== text.charCodeAt(index)) return false
    return true
  }

  /** Passes the word here if it is `word`. */
  takes(word: string): boolean {
    const found = this.sees(word) && !(this.bytes[this.at + word.length] > SPACE)
    if (found) this.at += word.length
    return found
  }

  /** Passes the word here, and gives its number up to any slash, or NaN. */
  number(): number {
    const { bytes, at: start } = this
    let [at, digits, point] = [bytes[start] === MINUS ? start + 1 : start, 0, -1]
    const first = at
    for (; ; at++) {
      if (bytes[at] >= ZERO && bytes[at] <= ZERO + 9) digits = 10 * digits + bytes[at] - ZERO
      else if (bytes[at] === POINT && point < 0) point = at
      else break
    }
    this.at = at
    this.skipWord()
    // Exponents and the like are left to the slower parser.
    if (at === first || at - first >= POWERS.length || (this.at > at && bytes[at] !== SLASH))
      return this.at > start ? Number(bytes.toString('latin1', start, Math.min(this.at, start + 400))) : NaN
    return (first > start ? -digits : digits) / POWERS[point < 0 ? 0 : at - point - 1]
  }

  numberOnLine(): number {
    return this.moreOnLine() ? this.number() : NaN
  }
}
