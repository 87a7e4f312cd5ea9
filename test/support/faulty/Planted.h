// Says which of the faults in Faults.cmake is switched on.

#ifndef LOCKSTEP_TEST_SUPPORT_FAULTY_PLANTED_H
#define LOCKSTEP_TEST_SUPPORT_FAULTY_PLANTED_H

#include <cstdlib>
#include <string_view>

inline bool isPlanted(std::string_view fault) {
  static const char *const chosen = std::getenv("LOCKSTEP_FAULT");
  return chosen && fault == chosen;
}

#endif // LOCKSTEP_TEST_SUPPORT_FAULTY_PLANTED_H
