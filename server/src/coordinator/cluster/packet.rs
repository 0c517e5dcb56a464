//! Frames as NATS messages: a header, and then a frame on each line. NATS may lose a message, so they are numbered.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::store::NodeId;
use crate::support::time::Uptime;

/// No packet is longer, unless its one frame is.
const FULL_BYTES: usize = 256 * 1024;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub from: NodeId,
    generation: u64,
    number: u64,
    pub sent_at: Uptime,
}

/// One end's count of a link's packets. Either end starts a new generation when it cannot be sure of the last.
#[derive(Default)]
pub(super) struct Numbering {
    generation: u64,
    sent: u64,
    received: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PacketOrder {
    InOrder,
    /// The first packet of a new generation: the link starts again from it.
    NewGeneration,
    /// It follows a gap, so it is dropped and the link starts again.
    AfterLoss,
    Stale,
}

impl Numbering {
    /// A generation later than any other, so that the node's last packet is accepted even after a gap.
    pub(super) fn last() -> Numbering {
        Numbering { generation: u32::MAX.into(), ..Numbering::default() }
    }

    pub(super) fn next_generation(&mut self) {
        *self = Numbering { generation: self.generation.saturating_add(1), ..Numbering::default() };
    }

    pub(super) fn receive(&mut self, header: &Header) -> PacketOrder {
        if header.generation < self.generation {
            return PacketOrder::Stale;
        }
        let is_newer = header.generation > self.generation;
        if is_newer {
            *self = Numbering { generation: header.generation, ..Numbering::default() };
        }
        if header.number != self.received {
            self.next_generation();
            return PacketOrder::AfterLoss;
        }
        self.received += 1;
        if is_newer { PacketOrder::NewGeneration } else { PacketOrder::InOrder }
    }

    /// With no frames it makes one empty packet, whose number shows the other end whether it missed the last.
    pub(super) fn pack(&mut self, from: NodeId, frames: &[Frame]) -> Vec<Vec<u8>> {
        let mut packets = vec![self.begin_packet(from)];
        for (index, frame) in frames.iter().enumerate() {
            let packet = packets.last_mut().expect("there is at least one");
            let start = packet.len();
            packet.push(b'\n');
            serde_json::to_writer(&mut *packet, frame).expect("frames have only string keys");
            if packet.len() > FULL_BYTES && index > 0 {
                let line = packet.split_off(start);
                packets.push([self.begin_packet(from), line].concat());
            }
        }
        packets
    }

    fn begin_packet(&mut self, from: NodeId) -> Vec<u8> {
        let header = Header { from, generation: self.generation, number: self.sent, sent_at: Uptime::now() };
        self.sent += 1;
        serde_json::to_vec(&header).expect("a header has only string keys")
    }
}

pub(super) fn header(packet: &[u8]) -> Option<Header> {
    serde_json::from_slice(packet.split(|&byte| byte == b'\n').next()?).ok()
}

pub(super) fn frames(packet: &[u8]) -> Vec<Frame> {
    let lines = std::str::from_utf8(packet).unwrap_or_default().lines().skip(1);
    lines.filter_map(|line| serde_json::from_str(line).ok().or_else(|| unknown(line))).collect()
}

/// What a later release has added is left out, unless its sender is waiting for an answer.
fn unknown(line: &str) -> Option<Frame> {
    let frame: serde_json::Value = serde_json::from_str(line).ok()?;
    let call = frame.pointer("/errand/call").or_else(|| frame.pointer("/to_rooms/request/call"))?;
    Some(Frame::Unknown { call: call.as_u64()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send(from: &mut Numbering) -> Header {
        header(&from.pack(NodeId::random(), &[])[0]).unwrap()
    }

    #[test]
    fn a_loss_makes_both_ends_start_afresh() {
        let (mut one, mut other) = (Numbering::default(), Numbering::default());
        assert_eq!(other.receive(&send(&mut one)), PacketOrder::InOrder);
        let [_lost, next, last] = [(); 3].map(|()| send(&mut one));
        assert_eq!([next, last].map(|it| other.receive(&it)), [PacketOrder::AfterLoss, PacketOrder::Stale]);
        assert_eq!(
            [(); 2].map(|()| one.receive(&send(&mut other))),
            [PacketOrder::NewGeneration, PacketOrder::InOrder]
        );
        assert_eq!(other.receive(&send(&mut one)), PacketOrder::InOrder);
    }

    #[test]
    fn losing_the_first_packet_of_a_generation_starts_another() {
        let (mut one, mut other) = (Numbering::default(), Numbering::default());
        one.next_generation();
        send(&mut one);
        assert_eq!(other.receive(&send(&mut one)), PacketOrder::AfterLoss);
        assert_eq!(one.receive(&send(&mut other)), PacketOrder::NewGeneration);
    }

    #[test]
    fn a_call_that_is_not_understood_can_still_be_refused() {
        let packet = r#"header
{"errand":{"call":4,"errand":"new"}}
{"to_rooms":{"request":{"call":5,"wish":"new"}}}"#;
        assert!(matches!(frames(packet.as_bytes())[..], [Frame::Unknown { call: 4 }, Frame::Unknown { call: 5 }]));
    }

    #[test]
    fn long_runs_of_frames_are_cut_and_unknown_ones_left_out() {
        let answer = |call| Frame::Answer { call, text: Some("line\n".repeat(20_000)) };
        let mut packets = Numbering::default().pack(NodeId::random(), &Vec::from_iter((0..7).map(answer)));
        packets[0].extend(b"\n{\"from_the_future\":1}");
        assert_eq!(packets.iter().map(|packet| frames(packet).len()).collect::<Vec<_>>(), [2, 2, 2, 1]);
    }
}
