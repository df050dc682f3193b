import { Money, type Product } from "../catalog/product.js";

export class CartLine {
  constructor(
    readonly product: Product,
    readonly quantity: number,
  ) {}
}

export class Cart {
  readonly lines: CartLine[] = [];

  add(product: Product, quantity: number): void {
    this.lines.push(new CartLine(product, quantity));
  }

  grandTotal(): Money {
    let total = new Money(0, "EUR");
    for (const line of this.lines) total = total.plus(line.product.price.times(line.quantity));
    return total;
  }
}
