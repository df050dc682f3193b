import type { Cart } from "../checkout/cart.js";
import type { Checkout } from "../checkout/checkout.js";

export async function postOrder(checkout: Checkout, cart: Cart): Promise<number> {
  if (cart.lines.length === 0) return 400;
  await checkout.placeOrder(cart);
  return 201;
}
