module shop {
    requires io.redjay;

    opens shop.opened to
            io.redjay;
}
