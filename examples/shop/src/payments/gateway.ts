import type { Money } from "../catalog/product.js";

export interface PaymentGateway {
  charge(amount: Money): Promise<boolean>;
}

export class CardGateway implements PaymentGateway {
  constructor(private readonly limit: Money) {}

  async charge(amount: Money): Promise<boolean> {
    return amount.cents <= this.limit.cents;
  }
}
