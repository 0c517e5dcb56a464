-- The service API and reserved seats.



-- Opening rules need no table. They add to the JSON of settings, facts and results.



-- Blocks, reports and chat.
