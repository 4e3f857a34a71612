// The part of Chart.js 3 that the page uses.
declare class Chart {
  constructor(canvas: HTMLCanvasElement, configuration: {type: string});
  data: object;
  options: object;
  update(): void;
  destroy(): void;
}
