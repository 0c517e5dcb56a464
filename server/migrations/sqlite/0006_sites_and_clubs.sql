-- The service API and reserved seats.



-- Opening rules.



-- Blocks, reports and chat.
