//! Threat-space search, for a win in which every move forces the reply: by continuous fours (VCF), or by continuous
//! fours and threes (VCT).

use boardwire_games::Seat;

use super::Rule;
use super::evaluation::{DECISIVE, DRAW, Score, ThreatStatus, WIN};
use super::node::Depth;
use super::pattern::Threat;
use super::point::{Point, PointSet};
use super::search::Search;
use super::transposition::Entry;
use crate::limit::Exhausted;

/// The score of the win for the attacker, if one was found.
type Proof = Result<Option<Score>, Exhausted>;

const LONGEST_CHAIN: u32 = 16;
/// Keeps this search's entries in the table apart from the main one's.
const HASH_SALT: u64 = 0x5555_5555_5555_5555;

impl Search<'_> {
    /// A win by fours, each of which builds on the one before. It is cheap enough to try at every leaf.
    #[inline]
    pub(super) fn win_by_fours(&mut self, attacker: Seat, ply: Score) -> Proof {
        let totals = self.grid.totals(attacker);
        if totals.can_make(Threat::LinkedFour) || totals.can_make(Threat::FourThree) || self.can_trap(attacker) {
            self.extend_chain(attacker, None, LONGEST_CHAIN, ply)
        } else {
            Ok(None)
        }
    }

    /// In renju any four of white's wins if black may not block it.
    fn can_trap(&self, attacker: Seat) -> bool {
        self.grid.rule() == Rule::Renju && attacker == Seat::Second
    }

    fn extend_chain(&mut self, attacker: Seat, last: Option<Point>, fours_left: u32, ply: Score) -> Proof {
        let weakest = if self.can_trap(attacker) { Threat::Four } else { Threat::LinkedFour };
        let fork = self.grid.totals(attacker).can_make(Threat::FourThree);
        let fork = fork.then(|| self.grid.point_making(attacker, Threat::FourThree)).flatten();
        let others = self
            .grid
            .totals(attacker)
            .fours()
            .filter(|&point| Some(point) != fork && last.is_none_or(|last| point.proximity(last).is_in_line()));
        for point in fork.into_iter().chain(others) {
            if self.grid.pattern(point, attacker).threat >= weakest
                && let Some(score) = self.play_four(attacker, point, fours_left, ply)?
            {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    fn play_four(&mut self, attacker: Seat, four: Point, fours_left: u32, ply: Score) -> Proof {
        if fours_left == 0 || !self.grid.allows(four, attacker) {
            return Ok(None);
        }
        self.after(four, attacker, |search| match search.grid.threat_status(attacker.other()) {
            ThreatStatus::Loses => Ok(Some(WIN - ply - 3)),
            ThreatStatus::Block(block) => {
                search.after(block, attacker.other(), |search| match search.grid.threat_status(attacker) {
                    ThreatStatus::Wins(plies) => Ok(Some(WIN - ply - 2 - plies)),
                    ThreatStatus::Block(point) if search.grid.pattern(point, attacker).threat.is_four_or_five() => {
                        search.play_four(attacker, point, fours_left - 1, ply + 2)
                    }
                    ThreatStatus::Block(_) | ThreatStatus::Loses => Ok(None),
                    ThreatStatus::Defend | ThreatStatus::Quiet => {
                        search.extend_chain(attacker, Some(four), fours_left - 1, ply + 2)
                    }
                })
            }
            _ => Ok(None),
        })
    }

    /// Whether `point` starts a win by threats. Each further threat uses up some of `depth`, except for closing fours.
    pub(super) fn win_by_threats(&mut self, attacker: Seat, point: Point, depth: Depth, ply: Score) -> Proof {
        self.after(point, attacker, |search| search.answer_threat(attacker, depth, ply + 1))
    }

    pub(super) fn is_threat(&self, point: Point, attacker: Seat) -> bool {
        let shapes = self.grid.shapes(point, attacker);
        shapes.reach_three() && shapes.each().into_iter().any(|shape| shape.is_open_three() || shape.is_four())
    }

    fn answer_threat(&mut self, attacker: Seat, depth: Depth, ply: Score) -> Proof {
        let defender = attacker.other();
        match self.grid.threat_status(defender) {
            ThreatStatus::Loses => return Ok(Some(WIN - ply - 2)),
            ThreatStatus::Wins(_) | ThreatStatus::Quiet => return Ok(None),
            ThreatStatus::Block(point) => {
                return self.after(point, defender, |search| search.continue_attack(attacker, depth, ply + 1));
            }
            ThreatStatus::Defend => {}
        }
        let mut slowest = WIN - ply - 4;
        for (point, _) in self.grid.ranked(self.grid.candidates(defender), defender) {
            if self.grid.allows(point, defender) {
                let proof = self.after(point, defender, |search| search.continue_attack(attacker, depth, ply + 1))?;
                let Some(score) = proof else { return Ok(None) };
                slowest = slowest.min(score);
            }
        }
        Ok(Some(slowest))
    }

    fn continue_attack(&mut self, attacker: Seat, depth: Depth, ply: Score) -> Proof {
        let threat_status = self.grid.threat_status(attacker);
        match threat_status {
            ThreatStatus::Wins(plies) => return Ok(Some(WIN - ply - plies)),
            ThreatStatus::Block(point) if depth > 0 => return self.win_by_threats(attacker, point, depth - 1, ply),
            ThreatStatus::Block(_) | ThreatStatus::Loses => return Ok(None),
            ThreatStatus::Defend | ThreatStatus::Quiet if depth <= 0 => return self.win_by_fours(attacker, ply),
            ThreatStatus::Defend | ThreatStatus::Quiet => {}
        }
        let hash = self.grid.hash(attacker) ^ HASH_SALT;
        let mut proof = match self.table.get(hash, ply) {
            Some(known) if known.score >= DECISIVE => return Ok(Some(known.score)),
            Some(known) if known.depth >= depth => return Ok(None),
            Some(_) => None,
            None => self.win_by_fours(attacker, ply)?,
        };
        let threats = self.grid.candidates(attacker).filter(|&point| self.is_threat(point, attacker));
        let threats = self.grid.ranked(threats.collect::<PointSet>().points(), attacker);
        for (rank, (point, _)) in (0..).zip(threats) {
            // The less promising a threat, the less far it is followed.
            let cost = 2 + rank / 2;
            if proof.is_some() || cost > depth + 1 {
                break;
            } else if self.grid.allows(point, attacker) {
                proof = self.win_by_threats(attacker, point, depth - cost, ply)?;
            }
        }
        let score = proof.unwrap_or(DRAW);
        self.table.put(
            hash,
            ply,
            Entry { score, best: Point::NOWHERE, depth, is_lower_bound: true, is_upper_bound: false },
        );
        Ok(proof)
    }
}
