export interface Theme {
  paper: string;
  ink: string;
}

export type ThemeChanges = Partial<Theme> & { extends?: string };

export const THEMES: Record<string, Theme> = {
  atlas: { paper: "#f3ead3", ink: "#3a2f25" },
  ink: { paper: "#ffffff", ink: "#000000" },
  blueprint: { paper: "#1b4a86", ink: "#ffffff" },
  pixel: { paper: "#ffffff", ink: "#000000" },
};
