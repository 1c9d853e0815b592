<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.2">
  <persistence-unit name="shop">
    <class>io.redjay.examples.shop.Category</class>
    <class>io.redjay.examples.shop.Product</class>
    <properties>
      <property name="hibernate.cache.region.factory_class" value="redjay"/>
      <property name="hibernate.cache.use_query_cache" value="true"/>
      <property name="redjay.key-prefix" value="shop"/>
      <property name="hibernate.generate_statistics" value="true"/>
    </properties>
  </persistence-unit>
</persistence>
