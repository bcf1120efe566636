void increment(int& count) { ++count; }
