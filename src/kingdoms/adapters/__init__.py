"""Any ruleset for other projects' training code: import `pettingzoo` or `openspiel` from here."""
