// LLVM's MC layer on a table of vectors for one of AMD's processors.
// usage: mc CPU TABLE encode|decode|print PASSES
// It prints the number of instructions, and the nanoseconds for each in the best pass.
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <fstream>
using namespace llvm;

int main(int, char **arguments) {
  StringRef cpu = arguments[1], work = arguments[3];
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  Triple triple("amdgcn--");
  std::string error, row, code;
  const Target &target = *TargetRegistry::lookupTarget(triple, error);
  auto *registers = target.createMCRegInfo(triple);
  auto *syntax = target.createMCAsmInfo(*registers, triple, MCTargetOptions());
  auto *opcodes = target.createMCInstrInfo();
  auto *processor = target.createMCSubtargetInfo(triple, cpu, "");
  MCContext context(triple, syntax, registers, processor);
  auto *printer = target.createMCInstPrinter(triple, 0, *syntax, *opcodes, *registers);
  auto *encoder = target.createMCCodeEmitter(*opcodes, context);
  auto *decoder = target.createMCDisassembler(*processor, context);

  // Each row by itself, so that no two are read as one instruction.
  std::vector<std::string> words;
  for (std::ifstream table(arguments[2]); std::getline(table, row);)
    words.push_back(fromHex(StringRef(row).split('\t').second));
  auto decode = [&](const std::string &word, MCInst &inst) {
    uint64_t size;
    if (!decoder->getInstruction(inst, size, arrayRefFromStringRef(word), 0, nulls())) abort();
  };
  std::vector<MCInst> all(words.size());
  for (size_t at = 0; at < words.size(); at++) decode(words[at], all[at]);

  SmallString<0> bytes;
  SmallVector<MCFixup, 4> fixups;
  MCInst scratch;
  // With a buffer that holds a whole pass, the stream's fast path always applies.
  raw_fd_ostream text(fileno(fopen("/dev/null", "w")), false);
  text.SetBufferSize(1 << 22);
  std::chrono::duration<double, std::nano> best(1e30);
  for (int passes = atoi(arguments[4]); passes > 0; passes--) {
    auto start = std::chrono::steady_clock::now();
    if (work == "encode")
      for (auto &inst : all) encoder->encodeInstruction(inst, bytes, fixups, *processor);
    else if (work == "decode")
      for (auto &word : words) scratch.clear(), decode(word, scratch);
    else
      for (auto &inst : all) printer->printInst(&inst, 0, "", *processor, text), text << '\n';
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    bytes.clear();
    text.flush();
  }
  printf("%zu %.1f\n", all.size(), best.count() / all.size());
}
