// A typed array with a buffer of its own takes about two microseconds to make and to collect, and a
// solve needs ten, which is a sixth of the time of a small map. So small arrays share a buffer.

const POOL_BYTES = 1 << 16, MOST_POOLED_BYTES = POOL_BYTES / 8;

let pool = new ArrayBuffer(0), used = 0;

interface ArrayType<Typed> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Typed;
  BYTES_PER_ELEMENT: number;
}

/** A typed array of zeros. No part of a pool is handed out twice. */
export function zeros<Typed>(Type: ArrayType<Typed>, length: number): Typed {
  const bytes = 8 * Math.ceil(length * Type.BYTES_PER_ELEMENT / 8);
  if (bytes > MOST_POOLED_BYTES) return new Type(new ArrayBuffer(bytes), 0, length);
  if (used + bytes > pool.byteLength) [pool, used] = [new ArrayBuffer(POOL_BYTES), 0];
  used += bytes;
  return new Type(pool, used - bytes, length);
}
