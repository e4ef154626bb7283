int second(int value) restrict(cpu, amp) {
  return value * value;
}
