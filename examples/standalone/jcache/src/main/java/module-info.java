module shop {
    requires io.redjay;

    opens shop to
            io.redjay;
}
