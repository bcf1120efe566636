#include "session/supervisor.h"

#include <cstdlib>
#include <map>

#include "execute/wire.h"
#include "lawful/detail/session.h"
#include "session/notices.h"
#include "session/postmortem.h"

namespace lawful::detail {
namespace {

using platform::Process;

class Supervisor {
 public:
  explicit Supervisor(Board& board) : board_(board) {}

  // Returns only if the program could not be started.
  void attend(Process& program) {
    bool interrupted = false;
    platform::Ending ending =
        program.attend([&] { return read_notices(), finds_hang(); }, interrupted);
    if (board_.program == 0 && ending.signal == 0) return;
    read_notices();
    if (laws_.empty() && !interrupted && ending.may_be_from_heap() &&
        !last_done_[Notices::whereabouts].empty())
      look_for_late_death(remains_of(last_done_, ending.text()));
    if (laws_.empty()) platform::end_as(ending);

    // The program's locks are free only once the witness has let go of them too.
    for (unsigned looks = 0; board_.witness_process > 0 && !board_.witness_is_ready && looks < 1000;
         ++looks)
      pause(looks);
    const bool hung = !hang_.empty() && !interrupted;
    std::vector<Remains> running;
    for (auto& [number, notices] : laws_) {
      if (!notices[Notices::report].empty()) say("\n" + notices[Notices::report]);
      if (!notices[Notices::report].empty() || notices[Notices::whereabouts].empty()) continue;
      // The law whose thread died is the likeliest to be at fault.
      const bool likeliest = number == (hung ? hung_law_ : board_.witness_law.load());
      Remains& remains = *running.insert(likeliest ? running.begin() : running.end(),
                                         remains_of(notices, hung ? hang_ : ending.text()));
      if (!hung) remains.death.cause = board_.last_words.explain(ending, "");
      read_slate(number, remains.death.whereabouts);
      for (const Board::Thread& thread : threads()) {
        if (thread.law == number) remains.death.indices.push_back(thread.position.index);
      }
      if (number == board_.witness_law && board_.witness_process > 0)
        remains.witness = {&board_.witness, board_.witness_process};
    }
    report_death(running, !interrupted);
    platform::end_as(hung || (ending.signal == 0 && ending.code == 0) ? platform::Ending{.code = 1}
                                                                      : ending);
  }

 private:
  using LatestNotices = std::array<std::string, Notices::done>;

  static Remains remains_of(const LatestNotices& notices, std::string ending) {
    Remains remains{.death = {.ending = ending, .cause = {Fault::Kind::crash, ending}},
                    .best = notices[Notices::best]};
    decode(notices[Notices::job], remains.law, remains.job);
    decode(notices[Notices::whereabouts], remains.death.whereabouts);
    if (!notices[Notices::ahead].empty()) decode(notices[Notices::ahead], remains.ahead);
    return remains;
  }

  void read_slate(std::uint64_t law, Whereabouts& here) {
    for (const Board::Slate& slate : board_.slates()) {
      if (here.origin != Origin::guided || here.fault || slate.law != law || slate.number == 0)
        continue;
      here.number = slate.number;
      here.input.seed = slate.seed;
      here.input.index = slate.index;
      const auto* nodes = reinterpret_cast<const shrink::Node*>(slate.nodes);
      here.input.record.assign(nodes,
                               nodes + std::min<std::size_t>(slate.size, Board::Slate::most_nodes));
    }
  }

  std::span<Board::Thread> threads() { return {board_.threads(), board_.threads_used}; }

  void read_notices() {
    while (const std::optional<Inbox::Message> notice = inbox_.next(board_.notices)) {
      Decoder decoder{notice->bytes};
      const auto law = decoder.take<std::uint64_t>();
      if (notice->kind != Notices::done) {
        laws_[law].at(notice->kind) = decoder.bytes;
        continue;
      }
      last_done_ = std::move(laws_[law]);
      laws_.erase(law);
      if (law != board_.witness_law) continue;
      // The program has lived through what looked like its end.
      const Process witness(board_.witness_process.exchange(0));
      board_.last_words.signal = 0;
      board_.witness_is_ready = false;
      board_.witness_law = 0;
    }
  }

  // For laws that have a time limit, and could get no worker to keep it.
  bool finds_hang() {
    watchdogs_.resize(board_.threads_used);
    for (std::size_t i = 0; i < watchdogs_.size() && hang_.empty(); ++i) {
      const Board::Thread& thread = threads()[i];
      const std::chrono::milliseconds limit(thread.milliseconds);
      if (!watchdogs_[i].finds_hang(thread.position, limit)) continue;
      hang_ = hang_text(limit);
      hung_law_ = thread.law;
    }
    return !hang_.empty();
  }

  Board& board_;
  Inbox inbox_;
  std::map<std::uint64_t, LatestNotices> laws_;
  LatestNotices last_done_;
  std::vector<Watchdog> watchdogs_;
  std::string hang_;
  std::uint64_t hung_law_ = 0;
};

void become_supervised(void* memory) {
  Board* board = own_board() = static_cast<Board*>(memory);
  board->program = platform::process_id();
  platform::keep_sanitizer_reports_in(board->last_words.report);
}

// A debugger would stay with the supervisor, and it shows a crash better than a report does.
bool is_wanted() {
  return !is_off(platform::variable(supervisor_variable)) && !platform::is_in_debugger();
}

// If no copy can be made, as on Windows or if a library has started threads before the program's
// own initialisers, the program is started over.
void split(bool can_start_over) {
  const bool copies = platform::can_be_copied();
  if (!copies && !can_start_over) return;
  try {
    static auto& memories = *new std::vector<std::unique_ptr<platform::SharedMemory>>;
    const auto& memory =
        *memories.emplace_back(std::make_unique<platform::SharedMemory>(sizeof(Board), !copies));
    Board& board = *new (memory.data()) Board;
    const std::unique_ptr<Process> program =
        copies ? Process::stand_in()
               : std::make_unique<Process>(
                     Process::Launch{"program", memory, platform::startup().arguments, true});
    if (!program) return become_supervised(&board);
    try {
      Supervisor(board).attend(*program);
    } catch (const std::exception& error) {
      say(std::string("Lawful's supervisor cannot go on. ") + error.what() + "\n");
      platform::end_as({.code = 1});
    }
  } catch (const std::system_error&) {  // The program runs all the same.
  }
}

}  // namespace

void supervise_from_start() {
  const platform::Startup& startup = platform::startup();
  if (startup.role == "worker" || own_board() != nullptr || !is_wanted()) return;
  // A program that starts itself again, for a death test say, gets the very process that it asks
  // for.
  const std::string path = platform::text_of(platform::program_path());
  const std::string given = platform::variable(supervisor_variable);
  if (given == path) return;
  startup.role == "program" ? become_supervised(startup.memory) : split(true);
  if (given.empty() || is_path(given)) platform::set_variable(supervisor_variable, path);
}

bool supervise_from_now() {
  if (Notices::are_heard()) return true;
  static std::atomic<int> tried_in = 0;
  const int process = platform::process_id();
  if (tried_in.exchange(process) != process && platform::startup().role != "worker" && is_wanted())
    split(false);
  return Notices::are_heard();
}

}  // namespace lawful::detail
