/** How a C value lies in the module's memory. */
export interface Layout<T> {
  readonly size: number;
  readonly zero: T;
  read(view: DataView, at: number): T;
  write(view: DataView, at: number, value: T): void;
}
