import { calcPrice, type ModelPrice, type PriceCalculation } from '@pydantic/genai-prices';
import { DAY } from '../time.ts';
import { UNPRICED } from './digest.ts';
import { bareModelName } from './model-name.ts';
import type { Response } from './reader.ts';

const MILLION = 1e6;
const BEDROCK_NAME = /(?:^|[./])anthropic\.claude-/;

/** Some models charge more for the whole of a request whose prompt is long. */
function rateOf(price: ModelPrice[string], prompt: number): number {
  if (typeof price !== 'object') return price ?? 0;
  return price.tiers.findLast((tier) => prompt > tier.start)?.price ?? price.base;
}

/** In the list of the vendor that served it, or else in that of the model's maker. */
function lookUp({ model, vendor }: Response, at: number): PriceCalculation | null {
  const timestamp = new Date(at);
  const find = (name: string, providerId?: string): PriceCalculation | null => {
    const found = calcPrice({}, name, { providerId, timestamp });
    return found?.model_price.input_mtok === undefined ? null : found;
  };
  const served = BEDROCK_NAME.test(model) ? find(model.replace(/^.*\//, ''), 'aws') : vendor && find(model, vendor);
  return served || (model.endsWith(':free') ? null : find(bareModelName(model)));
}

/** The library takes 50 µs a call, so it is asked only for each model's rates. */
export class PriceList {
  private readonly known = new Map<string, ModelPrice | null>();
  private last = { model: '', vendor: '' as string | null, day: 0, rates: null as ModelPrice | null };

  /** In US dollars at the list price of its day, or `UNPRICED`. */
  costOf(response: Response, at: number): number {
    const rates = this.ratesOf(response, at);
    if (!rates) return UNPRICED;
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

  private ratesOf(response: Response, at: number): ModelPrice | null {
    const { model, vendor } = response;
    const { last, known } = this;
    const day = Math.floor(at / DAY);
    if (last.model === model && last.vendor === vendor && last.day === day) return last.rates;
    const always = `${vendor} ${model}`;
    const thatDay = `${day} ${always}`;
    let rates = known.get(known.has(always) ? always : thatDay);
    if (rates === undefined) {
      const found = lookUp(response, at);
      rates = found?.model_price ?? null;
      known.set(Array.isArray(found?.model.prices) ? thatDay : always, rates);
    }
    this.last = { model, vendor, day, rates };
    return rates;
  }
}
