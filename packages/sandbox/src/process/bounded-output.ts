/** Collects a stream in bounded memory: its first half-limit and its last. */
export class BoundedOutput {
  readonly #half: number;
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  #headBytes = 0;
  #tailBytes = 0;
  #dropped = 0;

  constructor(maxBytes: number) {
    this.#half = Math.ceil(maxBytes / 2);
  }

  get truncated(): boolean {
    return this.#dropped > 0;
  }

  push(chunk: Buffer): void {
    const room = Math.min(this.#half - this.#headBytes, chunk.length);
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    this.#headBytes += room;
    if (room === chunk.length) return;
    this.#tail.push(chunk.subarray(room));
    this.#tailBytes += chunk.length - room;
    while (this.#tailBytes > this.#half) {
      const oldest = this.#tail.shift() ?? Buffer.alloc(0);
      const excess = Math.min(this.#tailBytes - this.#half, oldest.length);
      if (excess < oldest.length) this.#tail.unshift(oldest.subarray(excess));
      this.#tailBytes -= excess;
      this.#dropped += excess;
    }
  }

  text(): string {
    const gap = this.truncated ? [Buffer.from(`\n[… ${this.#dropped} bytes left out …]\n`)] : [];
    return Buffer.concat([...this.#head, ...gap, ...this.#tail]).toString("utf8");
  }
}
