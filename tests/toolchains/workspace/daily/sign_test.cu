int sign_of(int value);

int main() { return sign_of(5) != 1; }
