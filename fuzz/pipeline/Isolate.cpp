// Runs code in a child process, or in a pool of them.

#include "fuzz/pipeline/Isolate.h"

#include "fuzz/pipeline/Child.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>

using namespace lockstep;
using namespace std::chrono_literals;
using llvm::StringRef;

void Channel::send(StringRef message) {
  sendFrame(descriptor, Frame::Message, message);
}

void Channel::restartClock(std::chrono::milliseconds time) {
  sendFrame(descriptor, Frame::Clock, std::to_string(time.count()));
}

Isolated lockstep::isolate(llvm::function_ref<void(Channel &)> work,
                           Limits limits) {
  auto body = [&](int socket) {
    printStackOnCrash();
    Channel channel(socket);
    work(channel);
    sendFrame(socket, Frame::Done, "");
  };
  return Child(body, limits).finish();
}

struct Pool::State {
  struct Worker {
    std::unique_ptr<Child> child;
    std::optional<Task> task;
    /// The tasks of its key, which it takes before any other.
    std::deque<Task> own;
    uint64_t key = 0;
    Child::Clock::time_point keySince;
  };

  /// Building a key's state again only pays once its tasks prove slow.
  static constexpr std::chrono::milliseconds stealAfter{20};

  std::deque<Task> *chooseQueue(Worker &worker);
  void start(Worker &worker, std::deque<Task> &queue);

  Limits limits;
  Serve serve;
  std::deque<Worker> workers;
  std::deque<Task> shared;
};

std::deque<Pool::Task> *Pool::State::chooseQueue(Worker &worker) {
  if (!worker.own.empty())
    return &worker.own;
  if (!shared.empty())
    return &shared;
  for (Worker &other : workers)
    if (other.task && !other.own.empty() &&
        (other.key == worker.key ||
         Child::Clock::now() - other.keySince > stealAfter))
      return &other.own;
  return nullptr;
}

void Pool::State::start(Worker &worker, std::deque<Task> &queue) {
  worker.task = std::move(queue.front());
  queue.pop_front();
  if (std::exchange(worker.key, worker.task->key) != worker.key)
    worker.keySince = Child::Clock::now();

  auto body = [&](int socket) {
    printStackOnCrash();
    Channel channel(socket);
    while (std::optional<std::string> request = receiveFrame(socket)) {
      serve(*request, channel);
      sendFrame(socket, Frame::Done, "");
    }
  };
  if (!worker.child)
    worker.child = std::make_unique<Child>(body, limits);
  worker.child->request(worker.task->request);
}

Pool::Pool(unsigned jobs, Limits limits, Serve serve)
    : state(new State{limits, std::move(serve)}) {
  state->workers.resize(std::max(jobs, 1u));
}

Pool::~Pool() = default;

void Pool::submit(Task task) {
  for (State::Worker &worker : state->workers)
    if (task.key && worker.key == task.key)
      return worker.own.push_back(std::move(task));
  state->shared.push_back(std::move(task));
}

void Pool::drain() {
  while (true) {
    llvm::SmallVector<Child *> busy;
    for (State::Worker &worker : state->workers) {
      if (!worker.task)
        if (std::deque<Task> *queue = state->chooseQueue(worker))
          state->start(worker, *queue);
      if (worker.task)
        busy.push_back(worker.child.get());
    }
    if (busy.empty())
      return;

    Child::wait(busy, State::stealAfter);
    for (State::Worker &worker : state->workers) {
      if (!worker.task || !worker.child->poll())
        continue;
      Isolated result = worker.child->take();
      if (worker.child->status)
        worker.child.reset();
      std::exchange(worker.task, std::nullopt)->done(std::move(result));
    }
  }
}
