// This shader writes nothing, for passes that need only the depth buffer.

void main() {}
