import { calcPrice, type ModelPrice } from '@pydantic/genai-prices';
import { DAY } from '../time.ts';
import { UNPRICED } from './digest.ts';
import type { Response } from './reader.ts';

const MILLION = 1e6;

/** Some models charge more for the whole of a request whose prompt is long. */
function rateOf(price: ModelPrice[string], prompt: number): number {
  if (typeof price !== 'object') return price ?? 0;
  return price.tiers.findLast((tier) => prompt > tier.start)?.price ?? price.base;
}

/** The library takes 50 µs a call, so it is asked only for each model's rates. */
export class PriceList {
  private readonly fixed = new Map<string, ModelPrice | null>();
  private readonly dated = new Map<string, ModelPrice>();

  constructor(private readonly vendor: string) {}

  /** In US dollars at the list price of its day, or `UNPRICED`. */
  costOf(response: Response, at: number): number {
    const rates = this.ratesOf(response.model, at);
    if (rates?.input_mtok === undefined) return UNPRICED;
    const { input, output, cacheWrite, cacheRead } = response;
    const prompt = input + cacheWrite + cacheRead;
    const long = Math.min(response.longCacheWrite, cacheWrite);
    const write = rates.cache_write_mtok ?? rates.input_mtok;
    return (
      (input * rateOf(rates.input_mtok, prompt) +
        output * rateOf(rates.output_mtok, prompt) +
        (cacheWrite - long) * rateOf(write, prompt) +
        long * rateOf(rates.cache_write_1h_mtok ?? write, prompt) +
        cacheRead * rateOf(rates.cache_read_mtok ?? rates.input_mtok, prompt)) /
      MILLION
    );
  }

  private ratesOf(model: string, at: number): ModelPrice | null {
    const fixed = this.fixed.get(model);
    if (fixed !== undefined) return fixed;
    const key = `${Math.floor(at / DAY)} ${model}`;
    const dated = this.dated.get(key);
    if (dated) return dated;
    const found = calcPrice({}, model, { providerId: this.vendor, timestamp: new Date(at) });
    if (found && Array.isArray(found.model.prices)) this.dated.set(key, found.model_price);
    else this.fixed.set(model, found?.model_price ?? null);
    return found?.model_price ?? null;
  }
}
