-- The oldest format that a node may have, which rises when the cluster first stores what older nodes would misread.
CREATE TABLE required_formats (
    format bigint PRIMARY KEY
);
INSERT INTO required_formats SELECT 4 WHERE EXISTS (SELECT FROM game_versions);
DROP FUNCTION may_store_game_files, refuse_node_without_game_files CASCADE;

-- Keeps older nodes out for good, unless one is in the cluster. The lock orders that against a node that is joining.
CREATE FUNCTION require_format(wanted bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1113872242, 2);
    IF EXISTS (SELECT FROM nodes WHERE coalesce(format, 0) < wanted) THEN
        RETURN false;
    END IF;
    INSERT INTO required_formats VALUES (wanted) ON CONFLICT DO NOTHING;
    RETURN true;
END
$$;

-- An older node cannot start on this database, but one that is still running joins again whenever it has lost its lease.
CREATE FUNCTION refuse_old_node() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(1113872242, 2);
    IF EXISTS (SELECT FROM required_formats WHERE format > coalesce(NEW.format, 0)) THEN
        RAISE EXCEPTION 'the cluster now uses features that this release lacks; upgrade this node';
    END IF;
    RETURN NEW;
END
$$;
CREATE TRIGGER refuse_old_node BEFORE INSERT ON nodes FOR EACH ROW EXECUTE FUNCTION refuse_old_node();

-- The service API and reserved seats.



-- Opening rules.

-- What the player's connections to that node can play, as a set of bits.
ALTER TABLE presence ADD COLUMN supports bigint NOT NULL DEFAULT 0;



-- Blocks, reports and chat.
