//! The operand of `s_sendmsg`.

use alloc::string::String;

use crate::machine::BitField;
use crate::{Spelled, ptx_instr};

/// What a message is about.
#[ptx_instr(operand)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum MessageId {
    #[ptx_instr("MSG_INTERRUPT")] Interrupt = 1,
    #[ptx_instr("MSG_GS")] Gs,
    #[ptx_instr("MSG_GS_DONE")] GsDone,
    #[ptx_instr("MSG_SAVEWAVE")] SaveWave,
    #[ptx_instr("MSG_STALL_WAVE_GEN")] StallWaveGen,
    #[ptx_instr("MSG_HALT_WAVES")] HaltWaves,
    #[ptx_instr("MSG_ORDERED_PS_DONE")] OrderedPsDone,
    #[ptx_instr("MSG_EARLY_PRIM_DEALLOC")] EarlyPrimDealloc,
    #[ptx_instr("MSG_GS_ALLOC_REQ")] GsAllocReq,
    #[ptx_instr("MSG_GET_DOORBELL")] GetDoorbell,
    #[ptx_instr("MSG_SYSMSG")] SysMsg = 15,
}

/// What `MSG_GS`, `MSG_GS_DONE` or `MSG_SYSMSG` asks for. The low 3 bits are its number.
#[ptx_instr(operand, no_bits)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[rustfmt::skip]
pub enum MessageOp {
    #[ptx_instr("GS_OP_NOP")] Nop,
    #[ptx_instr("GS_OP_CUT")] Cut,
    #[ptx_instr("GS_OP_EMIT")] Emit,
    #[ptx_instr("GS_OP_EMIT_CUT")] EmitCut,
    #[ptx_instr("SYSMSG_OP_ECC_ERR_INTERRUPT")] EccErrInterrupt = 9,
    #[ptx_instr("SYSMSG_OP_REG_RD")] RegRd,
    #[ptx_instr("SYSMSG_OP_TTRACE_PC")] TtracePc = 12,
}

impl MessageOp {
    fn suits(self, id: MessageId) -> bool {
        match self {
            Self::Nop => id == MessageId::GsDone,
            _ if self.has_stream() => matches!(id, MessageId::Gs | MessageId::GsDone),
            _ => id == MessageId::SysMsg,
        }
    }

    fn has_stream(self) -> bool {
        matches!(self, Self::Cut | Self::Emit | Self::EmitCut)
    }
}

/// A message from a wavefront.
#[ptx_instr(operand, no_bits, ensure = Self::ensure)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Message {
    /// One that needs no operation.
    #[ptx_instr("sendmsg(<0>)")]
    Plain(MessageId),
    /// One with an operation. If that takes a stream, it is 0.
    #[ptx_instr("sendmsg(<0>, <1>)")]
    Op(MessageId, MessageOp),
    /// One with an operation on a stream.
    #[ptx_instr("sendmsg(<0>, <1>, <2>)")]
    Stream(MessageId, MessageOp, u8),
    /// Any id, operation and stream, by their numbers.
    #[ptx_instr("sendmsg(<0><?, <1><?, <2>>>)")]
    Numbers(u8, u8, u8),
    /// The 16 bits of the operand.
    Bits(u16),
}

impl Message {
    fn ensure(&self, (): ()) -> Result<(), String> {
        use MessageId::{Gs, GsDone, SysMsg};
        Err(match *self {
            Self::Plain(Gs | GsDone | SysMsg) => "this message needs an operation",
            Self::Op(id, op) | Self::Stream(id, op, _) if !op.suits(id) => {
                "`MSG_GS` takes a `GS_OP_*` other than `GS_OP_NOP`, `MSG_GS_DONE` any of them, \
                 `MSG_SYSMSG` a `SYSMSG_OP_*`, and other messages no operation"
            }
            Self::Stream(_, op, _) if !op.has_stream() => "this operation takes no stream",
            Self::Stream(.., 4..) | Self::Numbers(.., 4..) => "a stream is from 0 to 3",
            Self::Numbers(16.., ..) => "a message is from 0 to 15",
            Self::Numbers(_, 8.., _) => "an operation is from 0 to 7",
            _ => return Ok(()),
        }
        .into())
    }
}

impl<C> BitField<C> for Message {
    fn to_field(&self, _: C) -> Result<i128, String> {
        self.ensure(())?;
        let (id, op, stream) = match *self {
            Self::Plain(id) => (id as u8, 0, 0),
            Self::Op(id, op) => (id as u8, op as u8 & 7, 0),
            Self::Stream(id, op, stream) => (id as u8, op as u8 & 7, stream),
            Self::Numbers(id, op, stream) => (id, op, stream),
            Self::Bits(bits) => return Ok(bits.into()),
        };
        Ok(i128::from(stream) << 8 | i128::from(op) << 4 | i128::from(id))
    }

    /// The first of the forms that has these bits.
    fn from_field(number: i128, _: C) -> Option<Self> {
        let (id, op, stream) = (number as u8 & 15, number as u8 >> 4 & 7, (number >> 8) as u8 & 3);
        let named = MessageId::from_bits(id.into()).into_iter().flat_map(|id| {
            let with_op = move |&op| [Self::Stream(id, op, stream), Self::Op(id, op)];
            MessageOp::ALL.iter().flat_map(with_op).chain([Self::Plain(id)])
        });
        let mut all = named.chain([Self::Numbers(id, op, stream), Self::Bits(number as u16)]);
        all.find(|message| message.to_field(()) == Ok(number))
    }
}
