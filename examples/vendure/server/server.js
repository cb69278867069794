// An empty Vendure, in memory and on loopback. `node server.js PORT`
import { createRequire } from "node:module";

process.env.VENDURE_DISABLE_TELEMETRY = "true";
// Not imported, so that the repository's type check does not need Vendure installed.
const load = createRequire(import.meta.url);
const { bootstrap, DefaultLogger, LogLevel, PaymentMethodHandler } = load("@vendure/core");
const { populate } = load("@vendure/core/cli");

/** @typedef {{ metadata: { refunds: "Settled" | "Pending" | "Failed" | "Manual" } }} Payment */

const pretendPayments = new PaymentMethodHandler({
  code: "pretend",
  description: [{ languageCode: "en", value: "Moves no money" }],
  args: {},
  /** @type {(context: unknown, order: unknown, amount: number, args: unknown, metadata: object) => object} */
  createPayment: (_context, _order, amount, _args, metadata) => ({ amount, state: "Settled", metadata }),
  settlePayment: () => ({ success: true }),
  /**
   * The payment's `refunds` says how they end. With no answer, one waits for staff to settle it.
   * @type {(context: unknown, input: unknown, amount: number, order: unknown, payment: Payment) => object | false}
   */
  createRefund: (_context, _input, _amount, _order, { metadata }) =>
    metadata.refunds !== "Manual" && { state: metadata.refunds },
});

const config = {
  apiOptions: { hostname: "127.0.0.1", port: Number(process.argv[2]), cors: false },
  authOptions: { tokenMethod: "bearer" },
  dbConnectionOptions: { type: "sqljs", synchronize: true },
  paymentOptions: { paymentMethodHandlers: [pretendPayments] },
  logger: new DefaultLogger({ level: LogLevel.Error }),
};

const app = await populate(() => bootstrap(config), {
  defaultLanguage: "en",
  defaultZone: "World",
  countries: [
    { name: "United States of America", code: "US", zone: "World" },
    { name: "China", code: "CN", zone: "World" },
  ],
  taxRates: [{ name: "No tax", percentage: 0 }],
  shippingMethods: [{ name: "Standard", price: 500 }],
  paymentMethods: [{ name: "Card", handler: { code: pretendPayments.code, arguments: [] } }],
  collections: [],
});
console.log(`ready ${await app.getUrl()}`);

// It ends with the process that started it, even one that was killed.
process.stdin.on("end", () => process.exit()).resume();
