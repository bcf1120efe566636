#include "session/notices.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "execute/wire.h"
#include "execute/worker.h"

namespace lawful::detail {
namespace {

std::mutex& board_mutex() {
  static auto& mutex = *new std::mutex;
  return mutex;
}

std::atomic<std::uint64_t> last_number = 0;

// A thread that dies belongs to its own law, or else most likely to the latest.
thread_local Notices* of_this_thread = nullptr;
std::atomic<Notices*> latest = nullptr;

}  // namespace

Board*& own_board() {
  static Board* board = nullptr;
  return board;
}

// A child that the program forks has the memory, but not the supervisor.
bool Notices::are_heard() {
  return own_board() != nullptr && own_board()->program == platform::process_id();
}

Notices::Notices(const Definition& law, std::string farewell)
    : law_(law),
      farewell_(std::move(farewell)),
      board_(farewell_.empty() ? own_board() : nullptr),
      number_(++last_number) {
  latest = of_this_thread = this;
  watch_.emplace(last_act);
}

Notices::~Notices() {
  stop_watching();
  post(done, {});
  if (slate_ != nullptr) slate_->law = 0;
}

void Notices::stop_watching() {
  Notices* self = this;
  latest.compare_exchange_strong(self, nullptr);
  if (of_this_thread == this) of_this_thread = nullptr;
  watch_.reset();
}

void Notices::post(Kind kind, std::string_view bytes) const {
  if (board_ == nullptr) return;
  const std::string message = encode(number_).append(bytes);
  const std::lock_guard lock(board_mutex());
  board_->notices.send(kind, message, wait_a_moment);
}

void Notices::chalk(const Whereabouts& here) {
  if (board_ == nullptr) return;
  for (auto each = board_->slates().begin(); slate_ == nullptr && each != board_->slates().end();
       ++each) {
    if (std::uint64_t free = 0; each->law.compare_exchange_strong(free, number_)) slate_ = &*each;
  }
  const shrink::Nodes record = here.input.record;
  if (slate_ == nullptr || record.size() > Board::Slate::most_nodes) {
    if (slate_ != nullptr) slate_->number = 0;
    return post(whereabouts, encode(here));
  }
  slate_->number = here.number;
  slate_->seed = here.input.seed;
  slate_->index = here.input.index;
  slate_->size = record.size();
  if (!record.empty()) std::memcpy(slate_->nodes, record.data(), record.size_bytes());
}

std::shared_ptr<Position> Notices::take_position(std::chrono::milliseconds limit) {
  platform::DeathWatch::cover_thread();
  if (board_ == nullptr) return nullptr;
  const std::lock_guard lock(board_mutex());
  Board::Thread* const end = board_->threads() + board_->threads_used;
  Board::Thread* thread =
      std::find_if(board_->threads(), end, [](const Board::Thread& each) { return each.law == 0; });
  if (thread == end && board_->threads_used == Board::most_threads) return nullptr;
  thread->position.index = 0;
  thread->milliseconds = limit.count();
  thread->law = number_;
  if (thread == end) ++board_->threads_used;
  return {&thread->position, [thread](Position* /*position*/) { thread->law = 0; }};
}

void Notices::last_act(int cause) {
  const Notices* own = of_this_thread != nullptr ? of_this_thread : latest.load();
  Board* board = own != nullptr ? own->board_ : nullptr;
  if (board == nullptr) {
    if (own != nullptr && cause != platform::by_sanitizer)
      std::fputs(own->farewell_.c_str(), stderr);
    if (cause == platform::by_exit && !are_heard()) platform::exit_at_once(1);
    return;
  }
  if (cause > 0) board->last_words.signal = cause;
  if (std::uint64_t free = 0; !board->witness_law.compare_exchange_strong(free, own->number_))
    return;
  board->witness_process = platform::leave_copy([&] {
    board->witness_is_ready = true;
    // It runs no code of the program's until it is needed.
    for (std::uint64_t looks = 0; !board->witness.is_called; ++looks) pause(looks);
    serve(board->witness, own->law_);
  });
}

}  // namespace lawful::detail
