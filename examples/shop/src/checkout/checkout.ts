import type { PaymentGateway } from "../payments/gateway.js";
import type { Cart } from "./cart.js";

export enum OrderStatus {
  Paid,
  Declined,
}

export class OrderBook {
  private readonly statuses = new Map<Cart, OrderStatus>();

  record(cart: Cart, status: OrderStatus): void {
    this.statuses.set(cart, status);
  }
}

export class Checkout {
  constructor(
    private readonly gateway: PaymentGateway,
    private readonly orders: OrderBook,
  ) {}

  async placeOrder(cart: Cart): Promise<void> {
    const isPaid = await this.gateway.charge(cart.grandTotal());
    this.orders.record(cart, isPaid ? OrderStatus.Paid : OrderStatus.Declined);
  }
}
